"""How the village works: who gathers what, what can be begun, and what time brings."""

from collections import Counter
from typing import NamedTuple

from gameai.worlds.village import tables
from gameai.worlds.village.tables import AGES, CENTRE, ITEMS, LOAD, RESOURCES, Source

STEP = 5  # seconds


class Job(NamedTuple):
    """Something that has been paid for and is under way."""

    name: str
    start: int
    end: int


class Village:
    """One village on one map. Call `begin` and set the `shares`, then `step`."""

    def __init__(self, seed: int) -> None:
        self.stock, self.sources, self.wolf = tables.draw_map(seed)
        self.time = 0
        self.have = Counter({CENTRE: 1, "villager": 3})  # units, buildings and technologies
        self.jobs: list[Job] = []
        self.shares = dict.fromkeys(RESOURCES, 0)
        self.ages = {AGES[0]: 0}  # when each was reached
        self._sites: list[tuple[Job, Source]] = []  # camps under way, and what each will serve

    @property
    def age(self) -> str:
        return AGES[len(self.ages) - 1]

    @property
    def population(self) -> int:
        return sum(self.have[unit] for unit in tables.UNITS)

    @property
    def cap(self) -> int:
        room = sum(self.have[name] * beds for name, beds in tables.HOUSING.items())
        return min(room, tables.MAX_POPULATION)

    def under_way(self, name: str) -> int:
        return [job.name for job in self.jobs].count(name)

    def free(self, building: str) -> int:
        """How many of these have nothing to do. Given "", how many villagers are not building."""
        busy = [ITEMS[job.name].at for job in self.jobs].count(building)
        return self.have[building or "villager"] - busy

    def found(self, resource: str) -> bool:
        """Has the scout found the berries, the forest, the gold or the stone?"""
        return any(s.camp and s.resource == resource and s.found <= self.time for s in self.sources)

    def obstacle(self, name: str) -> str:
        """Why this cannot be trained, built or researched now. Empty if it can."""
        item = ITEMS[name]
        if name in tables.TECHNOLOGIES and (self.have[name] or self.under_way(name)):
            return "it is already done" if self.have[name] else "it is already under way"
        for needed in (item.needs, item.at):
            if needed and not self.have[needed]:
                return f"it needs {'the' if needed in AGES else 'a'} {needed}"
        if name in tables.TWO_OF and sum(self.have[b] > 0 for b in tables.TWO_OF[name]) < 2:
            return f"it needs two of: {', '.join(tables.TWO_OF[name])}"
        if self.free(item.at) < 1:
            return f"the {item.at} is busy" if item.at else "every villager is building"
        if (
            name in tables.UNITS
            and self.population + sum(map(self.under_way, tables.UNITS)) >= self.cap
        ):
            return f"there is housing for only {self.cap}"
        for resource, price in item.cost.items():
            if self.stock[resource] < price:
                return f"it costs {price} {resource}, and there is {int(self.stock[resource])}"
        return ""

    def begin(self, name: str) -> str:
        """Pay for something and start on it; or else do nothing, and say why."""
        if obstacle := self.obstacle(name):
            return obstacle
        for resource, price in ITEMS[name].cost.items():
            self.stock[resource] -= price
        self.jobs.append(job := Job(name, self.time, self.time + ITEMS[name].seconds))
        served = [source for _, source in self._sites]
        for source in self.sources:
            if source.camp == name and source.found <= self.time and source not in served:
                self._sites.append((job, source))
                break
        return ""

    def workers(self) -> dict[str, int]:
        """Share out the free villagers. Any left over go where the shortfall is greatest."""
        shares = {name: share for name, share in self.shares.items() if share > 0}
        shares = shares or {"food": 1, "wood": 1}
        free, total = self.free(""), sum(shares.values())
        workers = {name: free * share // total for name, share in shares.items()}
        for _ in range(free - sum(workers.values())):
            workers[max(shares, key=lambda r: free * shares[r] - workers[r] * total)] += 1
        return workers

    def crews(self) -> list[tuple[Source, int]]:
        """Where the workers go. Any for whom there is no room stand idle."""
        waiting, crews = self.workers(), []
        for source in self.sources:
            if waiting.get(source.resource) and source.left and source.found <= self.time:
                crews.append((source, size := min(source.room, waiting[source.resource])))
                waiting[source.resource] -= size
        return crews

    def step(self) -> list[str]:
        """Let five seconds pass. Gives the news, in sentences."""
        news = [self._gather(source, size) for source, size in self.crews()]
        self.time += STEP
        news += [self._finish(job) for job in self.jobs if job.end <= self.time]
        self.jobs = [job for job in self.jobs if job.end > self.time]
        news += [f"The scout finds the {s.name}." for s in self.sources if s.found == self.time]
        if self.time == self.wolf:
            news.append(self._meet_wolf())
        return [sentence for sentence in news if sentence]

    def _gather(self, source: Source, size: int) -> str:
        rate = LOAD / (LOAD / source.rate + source.walk)
        for technology, boosts in tables.BOOSTS.items():
            if technology in self.have:
                rate *= boosts.get(source.resource, 1)
        amount = min(source.left, size * rate * STEP)
        source.left -= amount
        self.stock[source.resource] += amount
        if source.left:
            return ""
        if source.name != "farm":
            return f"Nothing is left of the {source.name}."
        self.sources.remove(source)
        self.have["farm"] -= 1
        return "A farm is used up."

    def _finish(self, job: Job) -> str:
        self.have[job.name] += 1
        if job.name in AGES:
            self.ages[job.name] = self.time
            return f"The village reaches the {job.name}."
        if job.name == "farm":
            extra = tables.COLLAR_FOOD * self.have["ri-horse-collar"]
            self.sources.append(tables.new_farm(tables.FARM_FOOD + extra))
        for site, source in self._sites:
            if site is job:
                source.walk = tables.SHORT_WALK
                return f"A {job.name} is ready, beside the {source.name}."
        if any(source.camp == job.name for source in self.sources):
            return f"A {job.name} is ready, but it shortens no walk: nothing new had been found."
        return f"{'' if job.name in tables.TECHNOLOGIES else 'A '}{job.name} is ready."

    def _meet_wolf(self) -> str:
        if self.have["ri-loom"] or self.have["militiaman"] or not self.free(""):
            return "A wolf comes, and does no harm."
        self.have["villager"] -= 1
        return "A wolf kills a villager. The loom or a militiaman would have saved her."
