import type { Interruption } from "../protocol.js";
import { type FollowedVoice, Follower, type SoundSource } from "./followed.js";
import type { Link } from "./link.js";
import { type SpeakOptions, Turn } from "./turn.js";

/** All the sound that one character speaks and listens to. It has one mouth, which a turn takes from a `follow`. */
export class Voices {
  readonly #link: Link;
  readonly #followers: { self?: Follower; partner?: Follower } = {};
  readonly #turns = new Set<Turn>();

  constructor(link: Link) {
    this.#link = link;
  }

  follow(source: SoundSource, of: "self" | "partner"): FollowedVoice {
    this.#followers[of]?.stop();
    const follower = (this.#followers[of] = new Follower(source, of, this.#link));
    follower.isMuted = of === "self" && this.#turns.size > 0;
    return follower;
  }

  speak(options: SpeakOptions): Turn {
    const turn = new Turn(options, this.#link, [...this.#turns].at(-1)?.over ?? Promise.resolve());
    const share = () => {
      if (this.#followers.self) this.#followers.self.isMuted = this.#turns.size > 0;
    };
    this.#followers.self?.endTurn();
    if (this.#turns.size === 0) turn.announce();
    this.#turns.add(turn);
    share();
    turn.on("end", () => {
      this.#turns.delete(turn);
      share();
    });
    return turn;
  }

  async interrupt(): Promise<Interruption> {
    const followed = this.#followers.self?.send({ interrupt: true });
    const answers = await Promise.all([followed, ...[...this.#turns].map(async (turn) => turn.interrupt())]);
    const { heardText = "", audioSeconds = 0 } = answers.find((answer) => answer) ?? {};
    return { heardText, audioSeconds };
  }

  close(): void {
    for (const follower of Object.values(this.#followers)) follower.close();
    for (const turn of this.#turns) turn.close(true);
  }
}
