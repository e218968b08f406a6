import spider
from spider.files import format_position
from tests.spider.client.accounts import guest
from tests.support.games import winning_line


def test_a_position_is_read_analysed_and_won_as_practice(service):
    position = spider.verify(spider.deal(1, 1), winning_line(1, 1)[:-8]).position
    deck = " ".join(spider.cards.deck(1))
    with guest(service.url) as client:
        assert client.read_position(format_position(position)).position == position
        assert client.read_position(deck).question.field == "stock_order"
        unseen = client.analyse(spider.deal(2, 1).view())
        assert (bool(unseen.hint.moves), unseen.verdict, unseen.line) == (True, None, None)
        line = client.analyse(position).line
        assert client.move(client.play_position(position), line).status == "won"
