"""The practice table: how a counter's answers, bets and plays are judged."""
