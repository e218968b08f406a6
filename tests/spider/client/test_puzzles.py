from spider import puzzles
from tests.server.puzzles.scenes import careless_play
from tests.spider.client.accounts import guest


def test_puzzles_from_the_pool_the_daily_and_a_game_are_solved(service):
    service.wait_for_puzzles()
    with guest(service.url) as client:
        puzzle = client.next_puzzle(suits=2)
        assert client.puzzle(puzzle.id) == puzzle
        given_up = client.try_puzzle(puzzle.id)
        assert puzzles.judge(puzzle.position, puzzle.goal, given_up.line)
        assert client.try_puzzle(puzzle.id, given_up.line).solved
        assert client.next_puzzle(2, puzzle.themes[0]).id != puzzle.id

        daily = client.daily_puzzle()
        assert client.daily_puzzle(daily.date).id == daily.id
        rating = client.try_puzzle(daily.id, client.try_puzzle(daily.id).line).rating
        record = client.puzzle_record()
        assert (record.rating, record.missed, record.streak) == (rating, 2, 1)

        number, moves = careless_play()
        game = client.resign(client.move(client.new_game(1, number), moves).id)
        assert {each.game for each in client.game_puzzles(game.id).puzzles} == {game.id}
