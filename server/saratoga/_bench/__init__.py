"""`saratoga bench`: scenarios that start their own servers and Redis, and measure them."""

# Each one's function in this package. As text, so that listing them imports nothing.
SCENARIOS = {
    "costs": "costs:costs",
    "engine": "moves:engine",
    "throughput": "moves:throughput",
    "latency": "moves:latency",
    "busy-solver": "moves:busy_solver",
    "crowding": "moves:crowding",
    "audience": "moves:audience",
    "memory": "memory:memory",
    "hints": "hints:hints",
    "solver-queue": "hints:hints_beside_searches",
    "match-rush": "rushes:match_rush",
    "graded-deals": "grades:graded_deals",
    "readers": "rushes:readers",
    "restart": "rushes:restart",
    "whole-race": "races:whole_race",
    "full-table": "races:full_table",
    "long-games": "races:long_games",
    "tournament": "tournament:tournament",
    "arena": "arena:arena",
    "first-visit": "first_visit:first_visit",
    "club-term": "club_term:club_term",
    "club-pages": "club_term:club_pages",
}
# These measure rules and not the machine, and take 40 minutes, so they run only when named.
SIMULATIONS = {
    "ladder": "ladder:ladder",
    "grades": "grades:grades",
    "handicaps": "handicaps:handicaps",
    "honest-wins": "copies:honest_wins",
    "copies": "copies:copies",
    "classroom": "copies:classroom",
    "suspicions": "copies:suspicions",
}
SCENARIOS |= SIMULATIONS
