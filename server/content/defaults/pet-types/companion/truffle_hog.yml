# Teaches subjects, chances that grow with the level, random alternatives and boosters.
truffle_hog:
  description: "Sniffs through the soil that you dig, and now and then turns up something good."
  rarity: uncommon
  tags: Scripted, Mining
  look: { body: quadruped, colors: ["#d99a8c", "#5b3a29"], features: [ears, tusks] }
  upgrades:
    max-level: 10
    cost-per-level: 30
  exp:
    BLOCK_BREAK: [DIRT -> 2, GRASS -> 2, MUD -> 4, ALL -> 0.5]
  booster-identifier: forager
  actions:
    boosters:
      keen_nose: { multiplier: BOOST_PER_LEVEL, boosted: DROPS, boost: 0.01 }
    default:
      Sniff:
        event: BLOCK_BREAK
        requirements:
          - "[EVENT] DIRT || GRASS || MUD"
          # A block that a player placed could be dug up for ever.
          - "[EVAL] %natural% equals true"
        rewards:
          - >-
            [CHANCE_PER_LEVEL -> 2]
            WORLD_DROP:TARGET -> Ingredient_Grain[{random_1-3}] || WORLD_DROP:TARGET -> Ingredient_Bone ||
            WORLD_DROP:TARGET -> Ore_Gold && MESSAGE -> &d%pet_name%: &f%text_{hog.found}%
