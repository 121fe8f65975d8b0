// A game's page that has no server.

import { startBookmark } from "./bookmark.ts";
import { startStudy } from "./page.ts";

startBookmark(startStudy());
