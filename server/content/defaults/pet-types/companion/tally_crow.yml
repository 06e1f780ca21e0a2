# Teaches variables, formulas, and text on the pet's item.
tally_crow:
  description: "Counts your kills. Every tenth makes you stronger, and from the hundredth on, kills can heal you."
  rarity: uncommon
  tags: Scripted, Combat
  look: { body: bird, colors: ["#2b2d3a", "#f2c14e"], features: [wings, bill] }
  variables:
    - kills -> 0
  upgrades:
    max-level: 10
    cost-per-level: 40
    message:
      progress: ["&a%progress% &7%progress_percentage%%"]
  item-info:
    lore: ["&7%text_{crow.kills}%: &f%variable_{kills}%"]
  exp:
    PLAYER_KILLS: [ALL -> 5]
  actions:
    default:
      Count:
        event: PLAYER_KILLS
        requirements: ["[EVAL] %natural% equals true"]
        # An action that is executed is judged afresh, so it sees the new count.
        rewards:
          - "[CHANCE] SET_VARIABLE -> kills::%math_%variable_{kills}% + 1% && EXECUTE_ACTION -> Tenth"
      Tenth:
        requirements: ["[EVAL] %math_mod(%variable_{kills}%, 10)% == 0"]
        rewards:
          - "[CHANCE] EFFECT -> STRENGTH::%math_5 + %level%% && SOUND -> crow.caw"
          - "[CHANCE] TITLE -> &6%variable_{kills}%::&e%text_{crow.tenth}%"
      Feast:
        event: PLAYER_KILLS
        requirements: ["[EVAL] %variable_{kills}% >= 100"]
        rewards: ["[CHANCE -> 25] EFFECT -> REGENERATION::4"]
