/** Everything that bounds a script, with the sentence that the manual gives it. */
export const LIMITS = {
  lineLength: { most: 1000, of: "Characters in a line", beyond: "A fault" },
  nesting: { most: 16, of: "Levels of placeholders, brackets or JSON in a line", beyond: "A fault" },
  actions: { most: 100, of: "Actions of one species", beyond: "A fault" },
  abilities: { most: 8, of: "Abilities of one species", beyond: "A fault" },
  targets: { most: 32, of: "`max_targets`", beyond: "A fault" },
  lines: { most: 50, of: "Lines in one list", beyond: "A fault" },
  variables: { most: 64, of: "Variables of one pet", beyond: "A fault; at run time, the script fails" },
  nameLength: { most: 64, of: "Characters in a variable's name", beyond: "A fault; at run time, it is cut short" },
  valueLength: { most: 256, of: "Characters in a variable's value", beyond: "A fault; at run time, it is cut short" },
  textLength: { most: 1000, of: "Characters in a text, once it is filled in", beyond: "It is cut short" },
  items: { most: 1024, of: "Items from one reward", beyond: "A fault; at run time, the script fails" },
  depth: { most: 4, of: "Events in a chain, each caused by a reward of the last", beyond: "The next is not heard" },
  stepsPerEvent: { most: 1000, of: "Steps of one pet for one event", beyond: "The script fails" },
  stepsPerTick: { most: 1000, of: "Steps of one pet in one tick", beyond: "It hears no more events in that tick" },
  waitingCommands: { most: 32, of: "Commands of one pet that wait to run", beyond: "The next is skipped" },
} as const;
