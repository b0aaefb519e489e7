from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.display.reactions import REACTIONS
from games.models import Table
from games.services import reactions
from games.services.errors import Forbidden, Throttled

from .visitors import viewer


@require_POST
def react(request: HttpRequest, table_id: str) -> HttpResponse:
    """The sender sees it as everyone does, by their socket. A refusal is one plain sentence."""
    reaction = request.POST.get("reaction", "")
    if reaction not in REACTIONS:
        return _refusal(f"The reactions are {', '.join(REACTIONS)}.", 400)
    try:
        reactions.react(table_id, viewer(request), reaction)
    except Table.DoesNotExist:
        raise Http404 from None
    except Forbidden as refusal:
        return _refusal(str(refusal), 403)
    except Throttled as refusal:
        reply = _refusal(str(refusal), refusal.status)
        reply["Retry-After"] = refusal.seconds
        return reply
    return HttpResponse(status=204)


def _refusal(sentence: str, status: int) -> HttpResponse:
    return HttpResponse(sentence, status=status, content_type="text/plain; charset=utf-8")
