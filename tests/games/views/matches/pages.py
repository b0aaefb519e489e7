"""Reading a match's pages."""

import html
import re


def words_on(reply):
    without_tags = re.sub("<[^>]*>", " ", reply.text)
    return " ".join(html.unescape(without_tags).split())


def page_of(client, match):
    return words_on(client.get(f"/matches/{match.pk}/"))


def press(client, match, command, **form):
    """The words on the page that the command leads to."""
    return words_on(client.post(f"/matches/{match.pk}/{command}/", form, follow=True))


def open_page(client, match):
    """Returns a function that polls as that page would."""
    address = f"/matches/{match.pk}/"
    version = re.search(r'"X-Match-Version": "(.*?)"', client.get(address).text)[1]
    return lambda: client.get(address, headers={"X-Match-Version": version})
