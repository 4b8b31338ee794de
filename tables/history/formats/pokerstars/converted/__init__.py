"""The text that converters make of Poker Now's logs. It departs from PokerStars' own as docs/formats.md lists.

`wording` puts it in PokerStars' words and order, and `ConvertedTally` makes good the sums that they get wrong.
"""
