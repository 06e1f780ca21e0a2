# Teaches a command of your own, random numbers, arguments and `else`.
dice_goblin:
  description: "Type /roll and a number from 1 to 6. If its die agrees you win an emerald, and if not you may trip."
  rarity: rare
  tags: Scripted, Game
  look: { body: biped, colors: ["#6aa84f", "#f5f5f5"], features: [long_ears, hat] }
  upgrades:
    max-level: 5
    cost-per-level: 20
  actions:
    default:
      Listen:
        event: PLAYER_COMMAND
        requirements: ["[EVENT] roll"]
        rewards: ["[CHANCE] EXECUTE_ACTION -> Throw::%args_1%"]
      Throw:
        cooldown: 60
        cooldown_message: "&7%text_{goblin.wait}% (%cooldown_formatted%)"
        requirements:
          - "[EVAL] %args_1% >= 1"
          - "[EVAL] %args_1% <= 6"
        # The die is thrown once, and passed on as the second argument.
        rewards: ["[CHANCE] EXECUTE_ACTION -> Settle::%args_1%::{random_1-6}"]
        else: ["[CHANCE] MESSAGE -> &7%text_{goblin.how}%"]
      Settle:
        requirements: ["[EVAL] %args_1% == %args_2%"]
        rewards:
          - "[CHANCE] MESSAGE -> &a&l%args_2%! &a%text_{goblin.won}% && GIVE_ITEM -> Gem_Emerald && ADD_EXP -> 20"
          - "[CHANCE] EFFECT -> HASTE::%math_10 * %level%%"
        else:
          - "[CHANCE] MESSAGE -> &c&l%args_2%. &c%text_{goblin.lost}% && ADD_EXP -> 2"
          - "[CHANCE -> 50] EFFECT -> SLOWNESS::3"
