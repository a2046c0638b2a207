/** Remembers the answers for the latest texts, since every keystroke has all of a page's texts judged again. */
export function byText<Answer>(read: (text: string) => Answer, kept = 64): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    if (!answers.has(text)) {
      if (answers.size >= kept) answers.clear();
      answers.set(text, read(text));
    }
    return answers.get(text) as Answer;
  };
}
