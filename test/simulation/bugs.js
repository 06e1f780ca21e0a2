// Bugs to plant in a simulation.
/** Does `harm` to each player in each tick, as a bug in the game would. */
export const inGame = (harm) => ({ tamper: (game) => game.pets.owners.forEach(harm) });
export const copying = (wanted) =>
  inGame(({ bag: { slots } }) => {
    const stack = slots.find((each) => each && wanted(each));
    if (stack) slots[35] ??= { ...stack };
  });
export const COPIED_COINS = copying(({ itemId }) => itemId === "Coin");
