"""Grades and feedback in the forms that a spreadsheet or an LMS takes."""

from betahat.output.export.feedback_zip import write_feedback_zip
from betahat.output.export.fill import fill_sheet
from betahat.output.export.moodle import take_times
from betahat.output.export.outcome import Exported
from betahat.output.export.plain import write_plain

__all__ = ["Exported", "fill_sheet", "take_times", "write_feedback_zip", "write_plain"]
