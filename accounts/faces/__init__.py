"""A member's face: one of our drawings, or a photo of their own."""
