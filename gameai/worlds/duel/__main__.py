"""`python -m gameai.worlds.duel` runs the learning engine's full demonstrations."""

from pathlib import Path

import click

from gameai.worlds.duel.demonstrations import Demonstration


@click.command(context_settings={"show_default": True})
@click.option("--orcs", default=200, type=click.IntRange(10), help="Variants to try.")
@click.option("--duels", default=10_000, type=click.IntRange(1), help="Duels behind each rate.")
@click.option("--seed", default=1)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for the results. Give it again to carry on after an interruption.",
)
def main(orcs: int, duels: int, seed: int, out: Path | None) -> None:
    """Build a ladder of orcs, balance two classes, and find a planted item."""
    try:
        if out:
            out.mkdir(parents=True, exist_ok=True)
        for line in Demonstration(orcs, duels, seed, out, progress=True).report():
            click.echo(line)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
