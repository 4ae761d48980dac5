from tests.gallery.event_scenes import EVENT_SCENES
from tests.gallery.history_scenes import HISTORY_SCENES
from tests.gallery.home_scenes import HOME_SCENES
from tests.gallery.pad_scenes import PAD_SCENES
from tests.gallery.rule_scenes import RULE_SCENES
from tests.gallery.table_scenes import TABLE_SCENES

SCENES = [*TABLE_SCENES, *PAD_SCENES, *HOME_SCENES, *EVENT_SCENES, *RULE_SCENES, *HISTORY_SCENES]
