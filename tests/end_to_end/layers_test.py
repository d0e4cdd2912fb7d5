"""Includes point one way, as docs/architecture.md draws them."""

import re
import unittest

from harness import ROOT

# In each of these, a folder uses only those after it. The files beside the folders are "".
ORDERS = {
    "engine/": "app tables search stores saving level counting cluster text system".split(),
    "engine/counting/": ["audit", "run", "checkpoint", "estimate", ""],
    "engine/app/": ["own", "profile", ""],
    "puzzles/twisty/": [
        "command",
        "",
        *"guide symmetry search encodings model parse rules".split(),
    ],
}
PUBLIC_HEADERS = {
    "app": "app",
    "tables": "distance_table table_work",
    "search": "distance_map search",
    "level": "puzzle search_options",
    "counting": "any_tree choice_tree count count_options saved_count",
    "cluster": "cluster mpi",
    "text": "input_error svg text",
    "system": "budget draft_file machine outcome table_cache thread_team version",
}
LAYER_OF_HEADER = {name: layer for layer, names in PUBLIC_HEADERS.items() for name in names.split()}


def place_of(path):
    """Where the file would be if each layer of the engine were one folder."""
    if public := re.fullmatch(r"engine/(?:app/|mpi/)?include/fanout/(\w+)\.h", path):
        return f"engine/{LAYER_OF_HEADER[public[1]]}/{public[1]}.h"
    if path.endswith(("linked_cluster.h", "linked_cluster.cc")):  # It joins those two layers.
        return "engine/cluster/linked_cluster.h"
    path = path.replace("engine/mpi/", "engine/cluster/")
    path = path.replace("engine/app/include/fanout/internal/", "engine/")
    return re.sub(r"^engine/(src|include/fanout/internal)/", "engine/", path)


def points_down(path, header):
    places = place_of(path), place_of(header)
    for root, order in ORDERS.items():
        if all(place.startswith(root) for place in places):
            own, other = (re.match(r"\w+(?=/)|", place.removeprefix(root))[0] for place in places)
            if order.index(other) < order.index(own):
                return False
    return True


def is_app(path):
    return path.startswith("engine/app/")


def is_command(path):
    return "command" in path or path == "puzzles/main.cc"


def may_include(path, header):
    """Both are paths from the root of the tree."""
    if not points_down(path, header):
        return False
    if path.startswith("engine/"):
        is_own_source = "/include/" not in path and is_app(path) == is_app(header)
        return header.startswith("engine/") and ("/include/" in header or is_own_source)
    if is_app(header):
        return is_command(path) and "/" not in header.removeprefix("engine/app/")
    if header.startswith("engine/"):
        return re.fullmatch(r"engine/(mpi/)?include/fanout/\w+\.h", header) is not None
    own, other = path.split("/")[1], header.split("/")[1]
    if is_command(header):
        return is_command(path) and other in (own, "common")
    if other == "include":
        return own in ("include", "info_command.cc") or header.endswith(f"/{own}.h")
    if is_command(path):
        return re.fullmatch(rf"puzzles/{own}/(draw|names|check)\.h", header) is not None
    return other == own or (other == "common" and own != "include")


def faults_in(path, text):
    folders = [f"{part}/include" for part in ("engine", "engine/app", "engine/mpi", "puzzles")]
    folders += ["engine/src", "engine", "puzzles"]
    faults = []
    for mark, name in re.findall(r'^#\s*include ([<"])(.*)[>"]', text, re.M):
        found = [f"{folder}/{name}" for folder in folders if (ROOT / folder / name).is_file()]
        if ".." in name or (not may_include(path, found[0]) if found else mark == '"'):
            faults.append(name)
    if path.startswith("puzzles/") and path != "puzzles/main.cc":
        faults += re.findall(r"\binternal::" if is_command(path) else r"fanout::internal", text)
    return faults


class Layers(unittest.TestCase):
    def test_every_file_keeps_to_its_layer(self):
        files = [
            file
            for part in ("engine", "puzzles")
            for file in (ROOT / part).rglob("*")
            if file.suffix in (".h", ".cc", ".inc")
        ]
        self.assertGreater(len(files), 100)
        for file in files:
            path = str(file.relative_to(ROOT))
            with self.subTest(path):
                self.assertEqual(faults_in(path, file.read_text()), [])

    def test_each_wrong_direction_is_noticed(self):
        for path, line in [
            ("engine/src/search/a.cc", '#include "fanout/rtg.h"'),
            ("engine/include/fanout/search.h", '#include "cluster/network.h"'),
            ("engine/include/fanout/budget.h", '#include "fanout/cluster.h"'),
            ("engine/src/saving/a.cc", '#include "stores/store_kinds.h"'),
            ("engine/src/stores/bits/a.cc", '#include "fanout/internal/search/walk.h"'),
            ("engine/src/cluster/a.cc", '#include "fanout/count.h"'),
            ("engine/src/counting/checkpoint/a.cc", '#include "counting/run/scheduler.h"'),
            ("engine/src/search/a.cc", '#include "app/console.h"'),
            ("engine/app/a.cc", '#include "system/tasks.h"'),
            ("engine/app/a.cc", '#include "app/profile/row.h"'),
            ("puzzles/rtg/command.cc", '#include "robots/draw.h"'),
            ("puzzles/tiles/a.cc", '#include "common/permutation_command.h"'),
            ("puzzles/twisty/model/a.cc", '#include "twisty/encodings/packing.h"'),
            ("puzzles/rtg/a.cc", "#include <fanout/internal/system/mix.h>"),
            ("puzzles/rtg/a.cc", '#include "../robots/grid.h"'),
            ("puzzles/rtg/a.cc", '#include "robots/grid.h"'),
            ("puzzles/rtg/a.cc", '#include "fanout/robots.h"'),
            ("puzzles/rtg/a.cc", '#include "app/console.h"'),
            ("puzzles/rtg/a.cc", "fanout::internal::Mix(1);"),
            ("puzzles/common/a.cc", '#include "rtg/rules.h"'),
            ("puzzles/include/fanout/a.h", '#include "common/solutions.h"'),
            ("puzzles/queens/command/a.cc", '#include "queens/routes.h"'),
            ("puzzles/queens/command/a.cc", '#include "system/tasks.h"'),
            ("puzzles/queens/command/a.cc", "internal::NetworkOf(cluster);"),
        ]:
            with self.subTest(f"{path}: {line}"):
                self.assertEqual(len(faults_in(path, line)), 1)
