import { createContext, useContext } from "react";
import type { Connector } from "../document/structure";

export type SourceTab = "File" | "Dataset" | "Table";

/** Without either, a step goes where it most likely belongs. */
export type Place = { below?: string; within?: Connector };

export type Adding = {
  add: (kind: string, place?: Place) => void;
  read: (location: string) => void;
  upload: (files: File[]) => Promise<void>;
  /** Copies dropped folders, and offers what is in them. */
  uploadFolders: (folders: FileSystemEntry[]) => Promise<void>;
  pick: (tab: SourceTab) => void;
};

export const AddingContext = createContext<Adding | undefined>(undefined);

export const useAdding = () => useContext(AddingContext) as Adding;
