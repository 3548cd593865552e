"""Which of these events are outcomes, which a correction can keep."""

from ledger.games.last_war.events import (
    conquests,
    orders,
    postures,
    realm_orders,
    sieges,
    specials,
    states,
)
from ledger.plugin.outcomes import stands

stands(orders.TurnEvent, orders.SheetEvent, postures.Postured, states.StateChanged, states.Dealing)
stands(specials.AnswerGiven, gist="faction text answer")
stands(states.WarDeclared, states.PeaceMade, gist="faction other")
stands(states.AllianceMade, states.AllianceEnded, gist="faction other")
stands(sieges.SiegeEvent, sieges.CityFell, gist="region faction")
stands(sieges.SiegeLaid, sieges.SiegeLeft, gist="region army")
stands(sieges.SiegeRolled, gist="region held")
stands(sieges.UnitLostWithCity, gist="unit")
stands(conquests.RegionConquered, conquests.RegionFreed, gist="region faction")
stands(realm_orders.RegionCeded, gist="region other")
stands(realm_orders.UnitMustered, gist="unit region")
stands(realm_orders.WorksFinished, gist="region building level")
stands(conquests.RegionRavaged, gist="region act amount")
