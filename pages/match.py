from pages.charts.match import outcome_bar, score_heatmap
from pages.ui.text import percent, plain
from pages.ui.view import current_view
from pages.ui.widgets import answer, chart, heading, pick_teams

view = current_view()
heading("Match", view)
home, away = pick_teams(view)
grid = view.model.predict(home, away)
answer(f"{plain(home)} have a {percent(grid.outcomes[0])} chance of beating {plain(away)}.")
chart(outcome_bar(grid.outcomes, home, away), "outcomes")
chart(score_heatmap(grid, home, away), "scores")
