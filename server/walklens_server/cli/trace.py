"""`check --trace`: the plan, budget and walk times of our own analysis."""

from collections import Counter
from collections.abc import Iterator

from walklens_core.passes.observers import BudgetObserver, Pair, TimingObserver
from walklens_core.passes.pipeline import Pipeline
from walklens_core.passes.runner import Observer
from walklens_core.text.wording import counted


class _Plans(Observer):
    def __init__(self) -> None:
        self.runs: Counter[Pipeline] = Counter()

    def before_pipeline(self, pipeline: Pipeline) -> None:
        self.runs[pipeline] += 1


class Trace:
    def __init__(self) -> None:
        self._plans, self._budget, self._timing = _Plans(), BudgetObserver(), TimingObserver()
        self.observer = Pair(self._plans, Pair(self._budget, self._timing))

    def lines(self) -> Iterator[str]:
        nanos: Counter[tuple[str, str]] = Counter()
        for stage, lead, spent in self._timing.spans:
            nanos[stage, lead] += spent
        for pipeline, runs in self._plans.runs.items():
            names = ",".join(each.name for each in pipeline.passes)
            walks = counted(len(pipeline.walks), "walk")
            yield f"plan {pipeline.stage}({names}): {walks}, {counted(runs, 'run')}"
            for walk in pipeline.walks:
                members = [each.name for each in pipeline.members(walk)]
                spent = nanos.get((pipeline.stage, members[0]), -1)
                time = f"{spent / 1e6:.3f} ms" if spent >= 0 else "not measured"
                yield f"  walk {walk.number}  {' + '.join(members):<24}{time:>12}"
        budget = self._budget
        yield (
            f"budget walks={budget.walks} passes={budget.passes} analyses={budget.analyses} "
            f"pipelines={budget.pipelines} failures={budget.failures}"
        )
