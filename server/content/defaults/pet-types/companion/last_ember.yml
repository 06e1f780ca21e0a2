# Teaches cancelling an event, and cooldowns.
last_ember:
  description: "Saves you from death, and then needs ten minutes to rekindle."
  rarity: epic
  tags: Scripted, Guardian
  look: { body: spirit, colors: ["#ff7a1a", "#ffe08a"], features: [crest] }
  upgrades:
    max-level: 5
    # A formula is the whole cost of a level.
    cost-per-level: "50 * %level% ^ 2"
  exp:
    PLAYER_ATTACKED: [ALL -> 1]
  actions:
    default:
      Rekindle:
        event: PLAYER_DIE
        cooldown: 600
        cooldown_message: "&8%text_{ember.cold}% (%cooldown_formatted%)"
        rewards:
          - "[CHANCE] CANCEL_EVENT && TITLE -> &6&l%text_{ember.saved}%"
          - "[CHANCE] EFFECT -> REGENERATION::%math_4 + 2 * %level%%::2 && EFFECT -> RESISTANCE::4::3"
          - "[CHANCE] EFFECT:TARGET -> BURNING::5"
