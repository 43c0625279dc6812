import { useEffect, useEffectEvent, useRef, useState } from "react";
import { ApiError, api } from "../api/client";
import type { PipelineText, Unsaved } from "../api/types";
import { notify, notifyFailure } from "../shell/notify";
import { useKeptUnsaved } from "./unsaved";
import type { EditableText } from "./useText";

export type PipelineFile = ReturnType<typeof useFile>;

const LOOK_MILLISECONDS = 2000;

/** Keeps the text and its file in step, and never settles a difference between them by itself. */
export function useFile(
  folder: string,
  opened: PipelineText,
  editable: EditableText,
  unsaved?: Unsaved,
) {
  const { path } = opened;
  const [base, showBase] = useState<PipelineText>({
    ...opened,
    hash: unsaved && unsaved.text !== opened.text ? unsaved.hash : opened.hash,
  });
  /** What is on disk, where that is not what the edits started from. No hash: it is gone. */
  const [theirs, setTheirs] = useState<PipelineText>();
  const [comparing, setComparing] = useState(false);
  const [saving, setSaving] = useState(false);
  // One save waits for another, and then starts from what that one left.
  const saves = useRef({ begun: 0, ended: 0, last: Promise.resolve(true), base });
  const setBase = (file: PipelineText) => {
    saves.current.base = file;
    showBase(file);
  };
  const dirty = editable.text !== base.text;

  useKeptUnsaved(folder, { ...base, text: editable.text }, dirty, unsaved);

  const readDisk = () =>
    api.pipeline(path).catch((error): PipelineText => {
      if (error instanceof ApiError && error.status === 404) return { path, text: "" };
      throw error;
    });

  function adopt(file: PipelineText) {
    editable.change(() => file.text);
    setBase(file);
    setTheirs(undefined);
    setComparing(false);
  }

  const meet = useEffectEvent((disk: PipelineText) => {
    if (disk.hash === base.hash) setTheirs(undefined);
    else if (disk.hash && disk.text === editable.text) adopt(disk);
    else if (dirty || !disk.hash) setTheirs(disk);
    else {
      adopt(disk);
      notify(`${path} changed on disk, and was read again.`);
    }
  });

  const look = useEffectEvent(async () => {
    const { ended } = saves.current;
    const disk = document.hidden ? undefined : await readDisk().catch(() => undefined);
    // An answer from around a save may be of either side of it.
    if (disk && saves.current.begun === ended) meet(disk);
  });

  useEffect(() => {
    const timer = setInterval(() => look(), LOOK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);

  async function saveOver(hash: string | undefined): Promise<boolean> {
    saves.current.begun++;
    setSaving(true);
    const text = editable.current();
    try {
      setBase({ path, text, hash: (await api.save({ path, text, hash })).hash });
      setTheirs(undefined);
      setComparing(false);
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) {
        await readDisk().then(setTheirs, notifyFailure);
        setComparing(true);
      } else notifyFailure(error);
      return false;
    } finally {
      saves.current.ended++;
      setSaving(false);
    }
  }

  function inTurn(save: (from: PipelineText) => Promise<boolean> | boolean) {
    saves.current.last = saves.current.last.then(() => save(saves.current.base));
    return saves.current.last;
  }

  return {
    dirty,
    saving,
    theirs,
    comparing,
    setComparing,
    /** Gives whether the file now holds the text. */
    save: () =>
      inTurn(({ text, hash }) => (editable.current() === text && !theirs) || saveOver(hash)),
    overwrite: () => inTurn(() => saveOver(theirs?.hash)),
    takeTheirs: () => theirs && adopt(theirs),
  };
}
