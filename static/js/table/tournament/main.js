/** A tournament's page: the live table, with its offers, prizes, bounties and deals. */

import "../around/main.js";
import { part } from "../dom.js";
import { announcer, connection, felt, page, sendOrSay, views } from "../main.js";
import { Arrival } from "./arrival.js";
import { Bounties } from "./bounties.js";
import { Controls } from "./controls.js";
import { DealSheet } from "./deal-sheet.js";
import { Facts } from "./facts.js";
import { Host } from "./host.js";
import { Outcome } from "./outcome.js";

const controls = part(page, "tournament-controls", HTMLFieldSetElement);
views.push(
  new Arrival(part(page, "arrival", HTMLElement), (text) => announcer.notice(text)),
  new Bounties(felt),
  new Controls(controls, sendOrSay),
  new DealSheet(part(page, "deal", HTMLElement)),
  new Facts(part(page, "dock-facts", HTMLElement)),
  new Facts(part(page, "facts", HTMLElement)),
  new Outcome(part(page, "outcome", HTMLElement)),
);
if (page.querySelector('[data-part="host"]')) views.push(new Host(page, (request) => connection.request(request)));
