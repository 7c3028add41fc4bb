"""What `betahat check` prints."""

from betahat.checker.question import CHECKED, Kind
from betahat.checker.verdict import Outcome
from betahat.cli.terminal import out, safe
from betahat.notebook.progress import summary_card
from betahat.workflows.check import Checked

STYLES = {Outcome.CORRECT: "green", Outcome.UNATTEMPTED: "dim"}


def print_checked(checked: Checked) -> bool:
    """Returns whether every automatic check passes."""
    bundle, result = checked.bundle, checked.result
    verdicts = [result.verdicts[name] for name in bundle.names(*CHECKED, Kind.ASSERTS)]
    for verdict in verdicts:
        text = safe(f"{verdict.text()}\n")
        text.stylize(f"bold {STYLES.get(verdict.outcome, 'yellow')}", 0, len(verdict.headline))
        out.print(text)
    for note in result.notes:
        out.print(safe(f"Note: {note}", "dim"))
    for name in bundle.names(Kind.WRITTEN):
        if result.verdicts[name].outcome is Outcome.UNATTEMPTED:
            out.print(f"Note: the written answer {name} is still blank.")
    out.print(summary_card(bundle, verdicts, "Points so far").text)
    return all(verdict.outcome is Outcome.CORRECT for verdict in verdicts)
