from games.engine.money import format_money
from games.selectors.wallet import Shortfall


def explain_shortfall(shortfall: Shortfall) -> str:
    """Why a bet is refused. The pages say the same before anyone tries."""
    minimum = format_money(shortfall.min_bet)
    balance = format_money(shortfall.balance)
    place = f"{shortfall.casino} (custom)" if shortfall.has_own_limits else shortfall.casino
    reason = f"The minimum bet at {place} is {minimum}, and you have {balance}."
    open_bet = shortfall.top_up_waits_for
    if open_bet:
        return f"{reason} Your top-up waits for your open round at {open_bet.casino}."
    return reason
