"""The faces that people can pick, in `static/img/faces/`. Members' rows hold the keys, so none is ever taken away."""

from django.utils.translation import pgettext_lazy

DRAWINGS = {
    "fox": pgettext_lazy("face", "Fox"),
    "owl": pgettext_lazy("face", "Owl"),
    "bear": pgettext_lazy("face", "Bear"),
    "panda": pgettext_lazy("face", "Panda"),
    "cat": pgettext_lazy("face", "Cat"),
    "dog": pgettext_lazy("face", "Dog"),
    "lion": pgettext_lazy("face", "Lion"),
    "tiger": pgettext_lazy("face", "Tiger"),
    "rabbit": pgettext_lazy("face", "Rabbit"),
    "frog": pgettext_lazy("face", "Frog"),
    "pig": pgettext_lazy("face", "Pig"),
    "monkey": pgettext_lazy("face", "Monkey"),
    "penguin": pgettext_lazy("face", "Penguin"),
    "shark": pgettext_lazy("face", "Shark"),
    "donkey": pgettext_lazy("face", "Donkey"),
    "octopus": pgettext_lazy("face", "Octopus"),
    "king": pgettext_lazy("face", "King"),
    "queen": pgettext_lazy("face", "Queen"),
    "joker": pgettext_lazy("face", "Joker"),
    "pirate": pgettext_lazy("face", "Pirate"),
    "cowboy": pgettext_lazy("face", "Cowboy"),
    "witch": pgettext_lazy("face", "Witch"),
    "alien": pgettext_lazy("face", "Alien"),
    "ghost": pgettext_lazy("face", "Ghost"),
}
