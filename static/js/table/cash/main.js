/** A cash game's page: the live table, with the parts for sitting down, buying chips and running the game. */

import "../around/main.js";
import { part } from "../dom.js";
import { connection, felt, page, sendOrSay, views } from "../main.js";
import { BuyIn } from "./buy-in.js";
import { Choice } from "./choice.js";
import { Controls } from "./controls.js";
import { FreeSeats } from "./free-seats.js";
import { Host } from "./host.js";
import { Result } from "./result.js";
import { RunTwice } from "./run-twice.js";
import { StandingChoices } from "./standing-choices.js";

/** @type {import("../types.js").Send} */
const send = (request) => connection.request(request);

const buyIn = new BuyIn(part(page, "buy-in", HTMLDialogElement), send);
views.push(
  buyIn,
  new FreeSeats(felt, (seat) => buyIn.open(seat)),
  new Controls(part(page, "cash-controls", HTMLFieldSetElement), sendOrSay, (seat) => buyIn.open(seat)),
  new Choice(page, sendOrSay),
  new Result(page),
  new RunTwice(part(page, "twice", HTMLElement), sendOrSay),
  new StandingChoices(page, sendOrSay),
);
if (page.querySelector('[data-part="host"]')) views.push(new Host(page, send));
