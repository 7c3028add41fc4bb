"""One self-contained page for each student. It holds no hidden case and no solution."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from betahat.classroom.grades import Grade, GradeStatus, LessonGrades, QuestionGrade
from betahat.classroom.rubrics import rubric_of
from betahat.files import write_atomically
from betahat.intake.times import TIMESTAMP, timestamp
from betahat.output.markup import templates
from betahat.output.questions import choice_made, wording
from betahat.submission.reading import read_pictures
from betahat.submission.template import Role


def render_page(grades: LessonGrades, grade: Grade) -> str:
    manifest = grades.manifest
    # Ordinary nbgrader answer cells earn their points through tests that have other names.
    named = {question.name for question in manifest.questions}
    others = [c.name for c in manifest.cells if c.role is Role.SOLUTION and c.name not in named]
    in_prose = {cell.name for cell in manifest.cells if cell.role is Role.WRITTEN}
    page = templates().get_template("feedback.html")
    return page.render(
        manifest=manifest,
        grade=grade,
        others=others,
        in_prose=in_prose,
        pictures=pictures_of(grades, grade),
        wording=partial(wording, manifest),
        choice_made=partial(choice_made, manifest),
        rubric=partial(_rubric_lines, grades),
    )


def _rubric_lines(grades: LessonGrades, line: QuestionGrade) -> list[tuple[bool, float, str]]:
    """The items that were applied, and those of the lesson's own that were not earned."""
    applied = line.mark.items if line.by_hand and line.score is not None else ()
    is_short = bool(applied) and line.score != line.question.points
    is_shipped = is_short and bool(grades.manifest.rubrics.get(line.question.name))
    return [
        (item.id in applied, item.share * line.question.points, item.words)
        for item in (rubric_of(grades, line.question) if applied else [])
        if item.id in applied or (is_shipped and item.id.startswith("part-") and item.share > 0)
    ]


def pictures_of(grades: LessonGrades, grade: Grade) -> dict[str, str]:
    """They may be large, so they are read from the notebook, and only if an answer has any."""
    texts = [*grade.result.answers.values(), grade.result.other_text]
    if not (grade.attempt.file and any("](picture:" in text for text in texts)):
        return {}
    path = grades.book.path(grade.lesson, grade.attempt.file)
    return read_pictures(path.read_bytes()) if path.exists() else {}


def write_pages(grades: LessonGrades) -> Iterator[Grade]:
    """Bring each student's page up to date, and yield their grade."""
    classroom, manifest = grades.book.classroom, grades.manifest
    without_work = grades.book.roster.students.keys() - grades.histories.keys()
    for grade in grades:
        path, time = classroom.feedback(manifest, grade.holder.id), grade.attempt.handed_in
        if grade.status is GradeStatus.NOT_GRADED:
            path.unlink(missing_ok=True)
        else:
            page = render_page(grades, grade)
            others = [m for m in grade.members if m.id not in grades.histories]
            for student in [grade.holder, *others]:
                without_work.discard(student.id)
                write_atomically(classroom.feedback(manifest, student.id), page)
            # nbgrader takes a folder to be up to date when its timestamp is the submission's.
            for folder in (path.parent, classroom.autograded(manifest, grade.holder.id).parent):
                if time and folder.exists():
                    write_atomically(folder / TIMESTAMP, timestamp(time))
                else:
                    (folder / TIMESTAMP).unlink(missing_ok=True)
        yield grade
    for former_member in without_work:
        classroom.feedback(manifest, former_member).unlink(missing_ok=True)
