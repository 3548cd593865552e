"""Who is training under whom, and the days that they have put in."""

from ledger.events.training import TrainingBegan, TrainingEnded, TrainingMonth
from projections.projection import Projection
from projections.world import Training, World

training = Projection()


@training.on(TrainingBegan)
def _begin(world: World, event: TrainingBegan) -> None:
    world.units[event.unit].training = Training(
        trainers=event.trainers,
        drilling=event.drilling,
        months_left=event.months,
        since=event.since,
        carried=event.carried,
        teaches=event.teaches,
    )


@training.on(TrainingMonth)
def _settle(world: World, event: TrainingMonth) -> None:
    order = world.units[event.unit].training
    assert order is not None
    order.since, order.carried = event.day, event.carried
    if order.months_left:
        order.months_left -= 1


@training.on(TrainingEnded)
def _end(world: World, event: TrainingEnded) -> None:
    world.units[event.unit].training = None
