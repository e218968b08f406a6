import spider
from spider.coach import coach
from tests.spider.client.accounts import guest


def test_a_report_is_followed_to_its_end_and_is_the_one_made_without_a_server(service):
    with guest(service.url) as client:
        game = client.resign(client.move(client.new_game(2, 7), "DDD").id)
        assert client.coaching(game.id).status == "none"
        first, *_, last = client.coach(game.id)
        assert first.report is None
        assert last.report.json == coach(spider.deal(2, 7), "DDD").to_json()
        assert client.try_lesson(game.id, 1, last.report.lessons[0].line).verdict == "better"
        assert list(client.coach(game.id)) == [last]
        assert [point.accuracy for point in client.accuracy()] == [last.report.accuracy]
        assert [stage.moves for stage in client.pace(game.id).own.stages] == [1, 1, 1, 0]
