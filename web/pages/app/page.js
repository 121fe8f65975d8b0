// gobang-scn: what a server adds to a game's page. Earlier parts get a click, and the board, first.
/* global startExplorer, startFiles, startLiveValues, startLiveAdvice, startMap, startOpponent, startPlay, startPointing,
   startReview, startRetry, pageStudy */
"use strict";

startLiveValues(pageStudy);
startRetry(pageStudy, startReview(pageStudy));
startPlay(pageStudy);
startMap(pageStudy);
startOpponent(pageStudy);
startExplorer(pageStudy);
startLiveAdvice(pageStudy);
startPointing(pageStudy);
startFiles(pageStudy);
