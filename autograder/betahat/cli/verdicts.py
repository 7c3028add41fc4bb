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
    blank = [name for name in bundle.names(Kind.WRITTEN) if not result.answers.get(name, True)]
    out.print(summary_card(bundle, verdicts, "Points so far", blank).text)
    return all(verdict.outcome is Outcome.CORRECT for verdict in verdicts)
