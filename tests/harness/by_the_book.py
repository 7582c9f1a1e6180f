"""A second scorer for legal sheets, written step by step from the rules and sharing no code."""

OTHER = {"a": "b", "b": "a"}


def answer(sheet):
    rules, hands = sheet["rules"], sheet["start"]["hands"]
    teams = {name: {"reneges": 0, **sheet["start"][name], "out": set()} for name in "ab"}
    time, winner, ended_by = False, None, None
    for entry in sheet["entries"]:
        assert ended_by is None
        if entry["kind"] == "hand":
            for name in "ab":
                _hand(rules, teams[name], entry[name], entry[OTHER[name]], first=hands == 0)
            hands += 1
        if entry["kind"] == "penalty":
            teams[entry["side"]]["score"] -= entry["points"]
        if entry["kind"] == "bonus":
            teams[entry["side"]]["score"] += entry["points"]
        time = time or entry["kind"] == "time"
        winner, ended_by = _decide(rules, teams, entry, hands, time)
    tallies = {name: {key: teams[name][key] for key in ("score", "bags", "sets")} for name in "ab"}
    return {**tallies, "winner": winner, "ended_by": ended_by}


def _hand(rules, team, us, them, first):
    books = us["books"]
    if rules["renege"] == "books":
        books -= min(us["books"], us["reneges"] * rules["renege_books"])
        if rules["renege_transfers"]:
            books += min(them["books"], them["reneges"] * rules["renege_books"])
    books = max(books - us["foul_books"], 0)
    team["reneges"] += us["reneges"]
    if first and books < (rules["first_hand_min_books"] or 0):
        team["out"].add("sets")

    itself = first and rules["first_hand_bids_itself"]
    bid = max(books, rules["min_bid"]) if itself else us["bid"]
    has_ten = rules["ten_bid_points"] is not None and not itself and bid >= 10
    if has_ten and rules["bids_over_ten_count_as_ten"]:
        bid = 10

    bags, real = 0, us["books"]
    for nil in us.get("nils", []):
        worth = rules["blind_nil_points" if nil["blind"] else "nil_points"]
        team["score"] += -worth if nil["books"] else worth
        if rules["failed_nil_books"] != "help":
            books, real = max(books - nil["books"], 0), real - nil["books"]
        if rules["failed_nil_books"] == "bags":
            bags += nil["books"]

    by_renege = rules["renege"] == "set"
    missed = books < bid or (rules["double_bid_is_set"] and bid > 0 and books >= 2 * bid)
    if rules["boston_points"] is not None and _boston(us):
        team["score"] += rules["boston_points"]
        team["sets_in_a_row"] = bags = 0
    elif (by_renege and us["reneges"]) or (missed and not (by_renege and them["reneges"])):
        flat, each = rules["ten_bid_set_points"], rules["set_points"]
        if us.get("blind") and rules["blind_set_points"] is not None:
            each = rules["blind_set_points"]
        team["score"] -= flat if has_ten and flat is not None else bid * each
        team["sets"] += 1
        team["sets_in_a_row"] += 1
        if itself and rules["first_hand_set_loses"]:
            team["out"].add("sets")
    else:
        team["score"] += 10 * bid if itself else _made(rules, bid, has_ten, us.get("blind"))
        team["sets_in_a_row"] = 0
        if not itself:
            bags += max((books if rules["renege_moves_bags"] else real) - bid, 0)

    team["score"] += bags * rules["overbook_points"]
    team["bags"] += bags
    while rules["bag_limit"] and team["bags"] >= rules["bag_limit"]:
        team["score"] -= rules["bag_penalty"]
        team["bags"] = team["bags"] - rules["bag_limit"] if rules["bags_carry"] else 0


def _boston(us):
    return (us["books"], us["reneges"], us["foul_books"]) == (13, 0, 0)


def _made(rules, bid, has_ten, blind):
    thirteen = rules["blind_thirteen_points" if blind else "thirteen_bid_points"]
    if bid == 13 and thirteen is not None:
        return thirteen
    if not has_ten:
        return bid * (20 if blind else 10)
    value = rules["ten_bid_points"] + (bid - 10) * rules["ten_bid_extra"]
    if blind:
        return 2 * value if rules["blind_doubles_ten_bid"] else max(value, 20 * bid)
    return value


def _decide(rules, teams, entry, hands, time):
    if entry["kind"] == "forfeit":
        return OTHER.get(entry["side"]), "forfeit"
    if entry["kind"] == "result":
        return entry["winner"], "result"
    for name, team in teams.items():
        if (
            rules["boston_wins"]
            and name in entry
            and _boston(entry[name])
            and (entry[name].get("bid") == 13 or not rules["boston_must_be_bid"])
        ):
            return name, "boston"
        if rules["reneges_to_lose"] and team["reneges"] >= rules["reneges_to_lose"]:
            team["out"].add("reneges")
        for count in ("sets", "sets_in_a_row"):
            if rules[f"{count}_to_lose"] and team[count] >= rules[f"{count}_to_lose"]:
                team["out"].add("sets")
        if rules["floor"] is not None and team["score"] <= rules["floor"]:
            team["out"].add("floor")

    low, high = sorted("ab", key=lambda name: teams[name]["score"])
    out = [name for name in (low, high) if teams[name]["out"]]
    both_there = rules["target"] and teams[low]["score"] >= rules["target"]
    if both_there and not out and rules["both_at_target"] == "bid" and entry["kind"] == "hand":
        bids = {entry[name].get("bid"): name for name in "ab"}
        if len(bids) == 2:
            return bids[max(bids)], "target"
    if teams["a"]["score"] == teams["b"]["score"] and len(out) != 1:
        return None, None
    if out:
        return OTHER[out[0]], next(why for why in ("reneges", "sets", "floor") if why in teams[out[0]]["out"])
    if rules["target"] and any(team["score"] >= rules["target"] for team in teams.values()):
        return high, "target"
    if rules["max_hands"] and hands >= rules["max_hands"]:
        return high, "hands"
    return (high, "time") if time and hands >= (rules["min_hands"] or 0) else (None, None)
