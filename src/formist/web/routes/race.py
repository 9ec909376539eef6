"""A small race of the built-in strategies. No request names one, so none can name a file to run."""

from formist.base.effort import keep_time
from formist.web.action import Action
from formist.web.routes.squares import Question, SquaresRequest
from formist.web.schema import Document
from formist.web.work import Work

SECONDS = 2
# Every result is checked, which cannot be interrupted, so the race is for the first few.
SQUARES = 200


def race(request: SquaresRequest, work: Work) -> Document:
    from formist.comparing.experiment import Experiment, Plan
    from formist.comparing.tables import tables

    def report(done: int, total: int) -> None:
        work.progress = lambda: {"done": done, "total": total}
        keep_time()

    plan = Plan((), None, True, (), (), (), (), repeat=1, timeout=SECONDS, jobs=1)
    experiment = Experiment("squares", (), Question(request).keywords | {"limit": SQUARES}, plan)
    experiment.run(report)
    [table] = tables(experiment.trials)
    fields = "strategy", "seconds", "finished", "found", "nodes", "node"
    runs = [{x: getattr(run, x) for x in fields} for run in experiment.trials if run.is_measured]
    return {"runs": runs, "remarks": table.notes, "limit": SQUARES, "timeout": SECONDS}


ACTIONS = {"squares/race": Action(race, "", "searches", streamed=True)}
