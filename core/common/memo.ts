/** Remembers the answers for the latest texts, since every keystroke has all of a page's texts judged again. */
export function byText<Answer>(read: (text: string) => Answer, kept = 64): (text: string) => Answer {
  let answers = new Map<string, [Answer]>();
  return (text) => {
    let known = answers.get(text);
    if (!known) {
      // `clear` would chain the old table to the new, and V8 would keep every answer until a full collection.
      if (answers.size >= kept) answers = new Map();
      answers.set(text, (known = [read(text)]));
    }
    return known[0];
  };
}

const answersByOwner = new WeakMap<object, Map<string, unknown>>();

/** Works an answer out once for an object that never changes, such as a catalogue. */
export function remembered<Answer>(owner: object, question: string, answer: () => Answer): Answer {
  let answers = answersByOwner.get(owner);
  if (!answers) answersByOwner.set(owner, (answers = new Map()));
  if (!answers.has(question)) answers.set(question, answer());
  return answers.get(question) as Answer;
}
