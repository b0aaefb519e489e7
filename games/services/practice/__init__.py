"""The practice table's own commands. Its bets and decisions are those of any table."""
