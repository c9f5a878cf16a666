"""Spider at the table."""

import json

from playwright.sync_api import expect

from saratoga_engine import Game
from tests.browser.table import resume, stored
from tests.browser.visitor import PHONE
from tests.engine.reference import SURVEYS

# Takes in a board, and evaluates an expression on its position.
_ON_BOARD = """async ([board]) => {
    const root = document.querySelector("script[type=module]").src;
    const load = (path) => import(new URL(`${path}.js`, root));
    const rules = (await load("rules/games")).rulesOf("spider-2");
    const { adopt, undealt } = await load("rules/position");
    const { layOut } = await load("table/layout");
    const position = adopt(undealt(rules), board);
    return (BODY);
}"""


def board(columns, *, face_down=(), stock=0):
    """The columns given, with a King on each of the others. The rest of the pack lies under one."""
    columns = [column.split() for column in columns] + [["KS"]] * (10 - len(columns))
    backs = [*face_down, *[0] * (10 - len(face_down))]
    runs, spare = divmod(104 - stock - sum(backs) - sum(map(len, columns)), 13)
    backs[-1] += spare
    own = {"columns": columns, "face_down": backs, "stock_count": stock, "completed": ["S"] * runs}
    return Game("spider-2", 1).view() | own


def ask(page, position, expression):
    return page.evaluate(_ON_BOARD.replace("BODY", expression), [position])


def first_position(name, wanted):
    """The moves of a recorded win up to the first position that is wanted, and the rest."""
    for deal, line in SURVEYS[name]["wins"].items():
        game, moves = Game(name, int(deal)), line.split()
        for made, move in enumerate(moves):
            if wanted(game, move):
                return int(deal), moves[:made], moves[made:]
            game.play(move)
    raise LookupError


def test_a_tap_prefers_its_own_suit_then_any_card_then_a_space(visit):
    page = visit().open("/").page
    tap = "rules.bestMove(position, {pile: '1', index: position.piles[1].length - 1})"
    for columns, move in [
        (["2S 7H", "8S", "8H", "9H 8H", ""], "7H@1-4"),
        (["2S 7H", "", "9S 8S", "8S"], "7H@1-4"),
        (["2S 8H 7H", "", "9S"], "8H@1-3"),
        (["2S 7H", ""], "7H@1-2"),
        (["7H", ""], None),
    ]:
        assert ask(page, board(columns), tap) == move


def test_a_dead_end_is_one_only_if_no_line_of_moves_gains(visit):
    page = visit().open("/").page
    for position, words in [
        (board(["2S 7H"]), "No card can move."),
        (board(["2S 7H"], stock=10), None),
        (board(["8S 7H", "8S"]), "The moves that are left turn up no card and complete no run."),
        # The 7 steps aside, and then the 8 can uncover a card.
        (board(["8S 7H", "2H 8H", "9H"], face_down=[1]), None),
    ]:
        assert ask(page, position, "rules.impasse(position)?.reason ?? null") == words


def test_a_card_glides_from_its_own_place_and_not_its_twins(visit):
    page = visit().open("/").page
    before = board(["7H", "8S", "7H"], face_down=[0, 0, 1])
    after = board(["7H", "8S 7H", "7H"])
    origins = f"""(() => {{
        const from = new Map(Object.entries(position.piles).flatMap(([pile, cards]) =>
            cards.map((card, index) => [card, `${{pile}}.${{index}}`])));
        const {{ piles }} = adopt(position, {json.dumps(after)});
        return [1, 2, 3].map((column) => piles[column].map((card) => from.get(card)));
    }})()"""
    assert ask(page, before, origins) == [["1.0"], ["2.0", "3.1"], ["3.0"]]


def test_a_column_of_thirty_fits_a_phone_either_way_up(visit):
    page = visit().open("/").page
    runs = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H QS JS TS 9S 8S 7S 6S 5S 4S 3S 9H 8H 7H 6H"
    measure = """[[360, 520], [596, 356]].map(([width, height]) => {
        const { overflow, cardWidth, spots } = layOut(position, width, height, { mayScroll: true });
        const tops = position.piles[1].map((card) => spots.get(card).y);
        // The ends of each run, and all of the one that can move.
        const strips = [4, 15, 16, 25, 26, 27, 28].map((index) => tops[index + 1] - tops[index]);
        return [overflow, cardWidth >= 34, Math.min(...strips) >= 18];
    })"""
    assert ask(page, board([runs], face_down=[4]), measure) == [[0, True, True]] * 2


def test_a_deal_onto_a_space_is_refused_and_what_cannot_move_is_shaded(visit, site):
    def has_space(game, _):
        view = game.view()
        return view["stock_count"] and [] in view["columns"]

    deal, made, rest = first_position("spider-2", has_space)
    player = visit(PHONE, player=site.new_player("Spinner"))
    table = resume(site, player, "spider-2", deal, made)
    table.by_touch(["S"])
    player.sees("Put a card in every empty column before you deal")
    # With a space, every card that can be picked up has a move.
    movable = {move.split("-")[0] for move in Game("spider-2", deal, made).legal_moves()}
    bright = player.page.locator("[data-card]:not(.shaded, [data-pile=completed])")
    names = "cards => cards.map(({ dataset }) => `${dataset.card}@${dataset.pile}`)"
    assert set(bright.evaluate_all(names)) == movable
    assert player.page.locator(".shaded").count()
    table.by_touch(rest[:3])
    table.by_keyboard(rest[3:8])
    assert stored(site, player) == made + rest[:8]


def test_a_run_goes_home_is_announced_and_comes_back_on_undo(visit, site):
    deal, made, rest = first_position(
        "spider-1", lambda game, move: Game(game.name, game.deal, [*game.moves, move]).home
    )
    player = visit(player=site.new_player("Weaver"))
    table = resume(site, player, "spider-1", deal, made)
    table.by_mouse(rest[:1])
    player.sees("Runs 1/8")
    expect(player.page.locator("#announcer")).to_contain_text("A run of spades is home: 1 of 8.")
    table.shows("spider-1", deal, made + rest[:1])
    table.by_mouse(["U"])
    table.shows("spider-1", deal, made)
