// Lets us skip to the page's next timer without Chromium's virtual time, which a process can never leave.
// The browser still fires every timer; we only bring it forward, and move the page's clocks to match.
(/** @type {string} */ key) => {
  if (self !== top) return;
  const scope = /** @type {any} */ (globalThis);
  const { setTimeout: set, clearTimeout: clear } = scope;
  const realNow = performance.now.bind(performance);
  const post = scope.scheduler.postTask.bind(scope.scheduler);
  let skipped = 0;
  let unknownDelay = false;
  let retired = false;
  const now = () => realNow() + skipped;

  /** @type {(owner: any, name: string, apply: (original: any, self: any, args: any[]) => any) => void} */
  const wrap = (owner, name, apply) => {
    owner[name] = new Proxy(owner[name], { apply });
  };

  /** @typedef {{due: number, fire: () => void, real?: number}} Timer */
  /** @type {Map<number, Timer>} */
  const timers = new Map();
  const arm = (/** @type {Timer} */ timer) => {
    clear(timer.real);
    timer.real = set(timer.fire, Math.ceil(timer.due - now()));
    return /** @type {number} */ (timer.real);
  };
  for (const name of ["setTimeout", "setInterval"]) {
    wrap(scope, name, (original, self, args) => {
      const [callback, asked, ...rest] = args;
      if (typeof callback !== "function" || retired) {
        unknownDelay = true;
        return Reflect.apply(original, self, args);
      }
      const delay = Math.max(asked | 0, 0);
      const fire = () => {
        timer.due = now() + delay;
        if (name === "setInterval") arm(timer);
        else timers.delete(id);
        Reflect.apply(callback, scope, rest);
      };
      const timer = { due: now() + delay, fire };
      const id = arm(timer);
      timers.set(id, timer);
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(scope, name, (_, __, [id]) => {
      clear(timers.get(id | 0)?.real ?? id);
      timers.delete(id | 0);
    });
  }
  wrap(scope.Scheduler.prototype, "postTask", (original, self, args) => {
    unknownDelay ||= args[1]?.delay > 0;
    return Reflect.apply(original, self, args);
  });
  wrap(AbortSignal, "timeout", (original, self, args) => {
    unknownDelay = true;
    return Reflect.apply(original, self, args);
  });

  wrap(Performance.prototype, "now", now);
  wrap(Date, "now", (original) => original() + Math.round(skipped));
  const dateNow = Date.now;
  scope.Date = new Proxy(Date, {
    construct: (original, args, target) =>
      Reflect.construct(original, args.length ? args : [dateNow()], target),
  });
  Date.prototype.constructor = scope.Date;
  wrap(scope, "requestAnimationFrame", (request, self, [callback]) => {
    const shifted = (/** @type {number} */ stamp) => callback(stamp + skipped);
    return request.call(self, typeof callback === "function" ? shifted : callback);
  });

  // What a page saves as it is left would be found by the next one.
  const silence = (/** @type {Event} */ event) => retired && event.stopImmediatePropagation();
  const listen = addEventListener.bind(scope);
  for (const type of ["pagehide", "visibilitychange"]) listen(type, silence, true);
  // A listener of these kinds slows every navigation, so ours comes only just before the page's first.
  const slow = ["beforeunload", "unload"];
  wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
    if (slow.includes(args[0])) listen(args[0], silence, true);
    return Reflect.apply(original, self, args);
  });

  const controls = {
    /** Once the page has nothing else to do: milliseconds to its next timer, or null if more than timers is ahead. */
    async next() {
      await post(() => {}, { priority: "background" });
      const ending = document
        .getAnimations()
        .some((a) => a.playState === "running" && a.effect?.getComputedTiming().endTime !== Infinity);
      if (unknownDelay || ending || document.querySelector('meta[http-equiv="refresh" i]')) return null;
      let first = now() + 1e9;
      for (const timer of timers.values()) first = Math.min(first, timer.due);
      return Math.max(0, first - now());
    },
    skip(/** @type {number} */ ms) {
      skipped += ms;
      for (const timer of [...timers.values()].sort((a, b) => a.due - b.due)) arm(timer);
      return new Promise((resolve) => set(resolve, 0));
    },
    retire() {
      retired = true;
      for (const type of slow) scope[`on${type}`] = null;
      for (const timer of timers.values()) clear(timer.real);
      scope.name = "";
      sessionStorage.clear();
    },
  };
  Object.defineProperty(scope, Symbol.for(key), { value: controls });
};
