"""What orders cost, which a house rule can change."""

from ledger.values.settings import Settings, number

ALL = Settings()

ACTIONS = ALL.ours("actions", "6", number(), "Actions that a faction has in a turn")
_COSTS = {
    "defend": "1", "move": "0.5", "forced march": "0.5", "conquer": "1", "besiege": "2",
    "assault": "1", "plunder": "1", "massacre": "1", "sack": "0.5", "burn": "0.5",
    "slave raid": "1", "blockade": "1", "piracy": "1", "assign": "0", "reorganise": "0",
    "ally": "1",
}  # fmt: skip
_OUR_COSTS = {"react": "0.5", "declare war": "0", "make peace": "0"}
COSTS = {
    action: made(f"cost-{action.replace(' ', '-')}", cost, number(), f"Actions for `{action}`")
    for made, costs in ((ALL.given, _COSTS), (ALL.ours, _OUR_COSTS))
    for action, cost in costs.items()
}
