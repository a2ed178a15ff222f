// The views of a lesson. They are a third of a page's script, so a page of games goes without.

export { DeskPage, NextClass } from "../desk/desk_page";
export { ClassPage } from "../teaching/live/class_page";
