"""The columns of the Attendance page's tables."""

from .tables import day, number, wide

RANGE = "Eight crowds in ten should fall between the low and the high figure."
MAPE = (
    "Mean absolute percentage error: the miss as a share of the real crowd, averaged for each home team, then overall."
)
RMSE = "The root mean square error of log crowd, in the five folds that chose it."

GAME = {"date": day(), "home": "Home", "away": "Away"}
FORECAST = {
    **GAME,
    "forecast": number("Forecast"),
    "low": number("Low", help=RANGE),
    "high": number("High", help=RANGE),
    "capacity": wide(number("Capacity", help="As given, or else estimated from the largest crowds.")),
    "crowd": number("Real crowd"),
}
MISSES = {
    **GAME,
    "forecast": number("Forecast"),
    "crowd": number("Real crowd"),
    "miss": number("Miss, %"),
}
EFFECTS = {
    "input": "Input",
    "value": "Value",
    "effect": number("Effect, %", 1),
    "games": number("Games"),
}
NETWORKS = {
    "team": "Team",
    "games": "Games",
    "layers": "Units in each layer",
    "l1": number("L1 penalty", 4),
    "rmse": number("Typical error, %", 1, RMSE),
}
SET_ASIDE = {**GAME, "crowd": number("Crowd given"), "reason": "Why"}
