import pytest

from config.lanes import STREAM_BYTES, Lane
from tests.threads import run_alone

SCOPE = {"method": "POST", "path": "/", "query_string": b"", "http_version": "1.1"}


def serve(chunks, sent):
    def application(environ, start_response):
        start_response("201 Created", [("Set-Cookie", " a=b")])
        return chunks(environ["wsgi.input"].read())

    async def send(message):
        sent.append(message)

    run_alone(Lane(application, 1).serve(SCOPE, b"ping", send))


def test_a_short_reply_goes_in_one_piece():
    serve(lambda body: (each for each in (body, b" pong")), sent := [])
    assert sent == [
        {"type": "http.response.start", "status": 201, "headers": [(b"set-cookie", b"a=b")]},
        {"type": "http.response.body", "body": b"ping pong"},
    ]


def test_a_long_stream_is_sent_as_it_is_made():
    sent, held = [], []

    def chunks(body):
        for number in range(1000):
            held.append(1000 * number - sum(len(each["body"]) for each in sent[1:]))
            yield b"%1000d" % number

    serve(chunks, sent)
    assert max(held) < 2 * STREAM_BYTES
    assert list(map(int, b"".join(each["body"] for each in sent[1:]).split())) == list(range(1000))
    assert [each.get("more_body") for each in sent[-2:]] == [True, None]


def test_a_stream_that_breaks_does_not_pass_for_whole():
    def chunks(body):
        yield from [bytes(STREAM_BYTES)] * 3
        raise OSError("The database has gone.")

    with pytest.raises(OSError, match="has gone"):
        serve(chunks, sent := [])
    assert {each.get("more_body") for each in sent[1:]} == {True}
