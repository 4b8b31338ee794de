"""What a column can hold. The roles of a sheet's columns decide its shape."""

from accounts.words.phrases import Wording, wording

# Show a label with `.translated()`.
ROLES: dict[str, Wording] = {
    "ignore": wording("Leave out"),
    "date": wording("Date"),
    "year": wording("Year"),
    "game": wording("Game's name or number"),
    "name": wording("Player"),
    "first_name": wording("First name"),
    "last_name": wording("Last name"),
    "place": wording("Finishing place"),
    "out_order": wording("Order of going out (1 is first out)"),
    "net": wording("Net result"),
    "buy_in": wording("Buy-in"),
    "entries": wording("Number of buy-ins"),
    "rebuys": wording("Number of rebuys"),
    "rebuy_price": wording("Price of one rebuy"),
    "rebuy_amount": wording("Paid for rebuys"),
    "add_ons": wording("Number of add-ons"),
    "add_on_price": wording("Price of one add-on"),
    "add_on_amount": wording("Paid for add-ons"),
    "fee": wording("Paid for anything else"),
    "paid": wording("Paid in all"),
    "prize": wording("Prize"),
    "bounty": wording("Won in bounties"),
    "cash_out": wording("Cashed out"),
    "knockouts": wording("Knockouts"),
    "points": wording("Points"),
    "player_place": wording("One player's places"),
    "player_net": wording("One player's net results"),
    "game_place": wording("One game's places"),
    "game_net": wording("One game's net results"),
    "finisher": wording("Who took one place"),
    "went_out": wording("Who went out first, second and so on"),
    "game_order": wording("One game's finishing order"),
}

NAMES = frozenset({"name", "first_name", "last_name"})
BY_PLAYER = frozenset({"player_place", "player_net"})
BY_GAME = frozenset({"game_place", "game_net"})
GRIDS = BY_PLAYER | BY_GAME
IN_ORDER = frozenset({"finisher", "went_out"})
WON = ("prize", "bounty", "cash_out")
AMOUNTS = frozenset(
    {"net", "buy_in", "rebuy_price", "rebuy_amount", "add_on_price", "add_on_amount", "fee", "paid", *WON}
)
MONEY = AMOUNTS | {"entries", "rebuys", "add_ons"}
# All that may be said of one player in one game.
VALUES = MONEY | {"place", "out_order", "knockouts", "points"}
# Several such columns are added up. Of any other value there can be only one.
ADDED_UP = frozenset({"rebuys", "rebuy_amount", "add_ons", "add_on_amount", "fee", "buy_in", "points", *WON})
