# Teaches TIMER, and a variable that carries a state from one event to the next.
hush_moth:
  description: "Sneak for three seconds and it hides you, until you stand up or strike."
  rarity: rare
  tags: Scripted, Stealth
  look: { body: insect, colors: ["#8e86b8", "#e6e1ff"], features: [wings] }
  variables:
    # The seconds for which its owner has sneaked, or -1 while they stand.
    - still -> -1
  upgrades:
    max-level: 1
  actions:
    default:
      Crouch:
        event: PLAYER_SNEAK
        rewards: ["[CHANCE] SET_VARIABLE -> still::0"]
      Stand:
        event: PLAYER_UNSNEAK
        rewards: &forget ["[CHANCE] SET_VARIABLE -> still::-1"]
      Strike:
        event: PLAYER_ATTACK
        rewards: *forget
      Wake:
        event: PET_SUMMON
        rewards: *forget
      Wait:
        event: TIMER
        requirements: ["[EVAL] %variable_{still}% >= 0", "[EVAL] %variable_{still}% < 3"]
        rewards: ["[CHANCE] SET_VARIABLE -> still::%math_%variable_{still}% + 1%"]
      Whisper:
        event: TIMER
        requirements: ["[EVAL] %variable_{still}% == 2"]
        rewards: ["[CHANCE] MESSAGE -> &5&o%text_{moth.hidden}%"]
      Hide:
        event: TIMER
        requirements: ["[EVAL] %variable_{still}% >= 2"]
        # Just longer than the timer's beat, so it ends soon after they stand.
        rewards: ["[CHANCE] EFFECT -> INVISIBILITY::1.25"]
