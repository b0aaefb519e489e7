// The felt is the same for everyone. This marks the viewer's seat, and turns the arc so that it is in the middle.
export function arrangeSeats(felt, controls) {
  const ownSeats = controls.dataset.ownSeats?.split(" ").filter(Boolean) ?? [];
  const seats = felt.querySelectorAll(".seat");
  const middle = Number(ownSeats[0] ?? Math.ceil(seats.length / 2));
  for (const seat of seats) {
    let slot = Number(seat.dataset.seat) - middle;
    if (slot > seats.length / 2) slot -= seats.length;
    if (slot <= -seats.length / 2) slot += seats.length;
    if (Number(seat.dataset.slot) !== slot) seat.dataset.slot = slot;
    seat.classList.toggle("seat--yours", ownSeats.includes(seat.dataset.seat));
  }
  const isAwaited = felt.querySelector(".seat--yours[data-awaited]") !== null;
  felt.toggleAttribute("data-own-turn", isAwaited && felt.dataset.phase === "playing");
  felt.toggleAttribute("data-arranged", true);
}
