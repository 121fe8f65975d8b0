// A game's page with a server. Earlier parts get a click, and the board, first.

import { startBookmark } from "../game/bookmark.ts";
import { startStudy } from "../game/page.ts";
import { startExplorer } from "./explorer.ts";
import { startFiles } from "./files.ts";
import { startLiveAdvice, startLiveValues } from "./live.ts";
import { startMap } from "./map.ts";
import { startOpponent } from "./opponent.ts";
import { startPlay } from "./play.ts";
import { startPointing } from "./pointing.ts";
import { startRetry, startReview } from "./retry.ts";
import { startSaving } from "./saving.ts";

const study = startStudy();
startLiveValues(study);
startRetry(study, startReview(study));
startPlay(study);
startMap(study);
startOpponent(study);
startExplorer(study);
startLiveAdvice(study);
startPointing(study);
startFiles(study);
startSaving(study);
startBookmark(study);
