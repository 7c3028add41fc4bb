"""From whatever was downloaded to one stored, current attempt per student."""

from betahat.intake.attempt import Attempt, LmsIdentity
from betahat.intake.history import current_attempts
from betahat.intake.take import Intake, record_times, take_in

__all__ = ["Attempt", "Intake", "LmsIdentity", "current_attempts", "record_times", "take_in"]
