"""Grades and feedback in the forms that a spreadsheet or an LMS takes."""

from betahat.export.feedback_zip import write_feedback_zip
from betahat.export.fill import fill_sheet
from betahat.export.moodle import take_times
from betahat.export.outcome import Exported
from betahat.export.plain import write_plain

__all__ = ["Exported", "fill_sheet", "take_times", "write_feedback_zip", "write_plain"]
