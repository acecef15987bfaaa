"""`bardice tabs`: open balances, and the fewest payments that clear them."""

import argparse
import json
import sys
from collections.abc import Callable

from bardice.errors import printable
from bardice.house import Settings, data_folder
from bardice.ledger import Account, Kind, Ledger, Unit, tell_apart
from bardice.ledger.tabs import Standing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--unit",
        type=lambda word: "drinks" if word.lower() == "drink" else word.lower(),
        choices=["money", "drinks"],
        default="money",
        help="which debts (default: money)",
    )
    parser.add_argument("--json", action="store_true", help="print {balances, payments}")


def run(args: argparse.Namespace) -> None:
    folder = data_folder(args.data)
    with Ledger.read(folder) as ledger:
        standing = ledger.tabs.standing(Unit(args.unit))
    names = dict(zip(standing.balances, tell_apart(list(standing.balances)), strict=True))
    if args.json:
        balances = {names[account]: amount for account, amount in standing.balances.items()}
        payments = [
            {"from": names[payment.payer], "to": names[payment.payee], "amount": payment.amount}
            for payment in standing.payments
        ]
        print(json.dumps({"unit": args.unit, "balances": balances, "payments": payments}))
    elif not standing.payments:
        print(f"Nobody owes any {args.unit}.")
    elif args.unit == Unit.MONEY:
        settings = Settings(folder, read_only=True)
        if settings.mistake:
            print(settings.mistake, file=sys.stderr)
        _print(standing, names, settings.house.amount)
    else:
        _print(standing, names, lambda drinks: f"{drinks} drink{'' if drinks == 1 else 's'}")


def _print(standing: Standing, names: dict[Account, str], spell: Callable[[int], str]) -> None:
    for account, name in names.items():
        if account.kind is Kind.DEMO and "(demo)" not in name:
            names[account] = f"{name} (demo)"
    print("Balances")
    for account, amount in sorted(standing.balances.items(), key=lambda pair: pair[1]):
        stands = f"{'is owed' if amount > 0 else 'owes'} {spell(abs(amount))}"
        print(printable(f"  {names[account]} {stands if amount else 'is square'}"))
    print("To clear them")
    for payment in standing.payments:
        payer, payee = names[payment.payer], names[payment.payee]
        print(printable(f"  {payer} pays {payee} {spell(payment.amount)}"))
