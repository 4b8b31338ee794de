/** What surrounds the play in every kind of game: chat, help, a change of game, settings and a screen that stays on. */

import { part } from "../dom.js";
import { connection, onTable } from "../link.js";
import { announcer, felt, page, views } from "../main.js";
import { keepAwake } from "./awake.js";
import { Bubbles } from "./bubbles.js";
import { Call } from "./call.js";
import { Chat } from "./chat.js";
import { Drawer } from "./drawer.js";
import { Flagging } from "./flagging.js";
import { GameChange } from "./game-change.js";
import { Help } from "./help.js";
import { InTheRoom } from "./in-the-room.js";
import { JustCards } from "./just-cards.js";
import { Muting } from "./muting.js";
import { Peek } from "./peek.js";
import { Reactions } from "./reactions.js";
import { bindSettings } from "./settings-sheet.js";
import { reportSight } from "./sight.js";

/** @type {import("../types.js").Send} */
const send = (request) => connection.request(request);

const drawer = new Drawer(page, felt);
const chat = new Chat(part(page, "chat", HTMLElement), send);
const reactions = new Reactions(page, chat, send, (refusal) => announcer.refusal(refusal));
const bubbles = new Bubbles(felt);
const muting = page.querySelector("#muting") && new Muting(part(page, "muting", HTMLElement), send);
views.push(drawer, chat, reactions, bubbles, new Call(page), new Peek(felt), ...(muting ? [muting] : []));
views.push(new JustCards(page, (text) => announcer.notice(text)));
if (page.querySelector("#host")) views.push(new InTheRoom(page, send));
views.push(new Flagging(part(page, "flag", HTMLElement), send));
views.push(new GameChange(felt, announcer), new Help(part(page, "rankings", HTMLElement)));

onTable("frame", (frame) => {
  if (frame.type !== "chat") return;
  const fresh = chat.add(frame.lines, Boolean(frame.catch_up));
  muting?.meet(fresh);
  if (!frame.catch_up) for (const line of fresh) bubbles.show(line);
  // What was said before this page opened is not news, but what was missed while it was cut off is.
  if (fresh.some((line) => chat.isNews(line))) drawer.markUnread();
});

bindSettings(part(page, "settings", HTMLElement));
keepAwake();
reportSight();
