import { DirectSerializer } from "./serializer.ts";
import { StockSerializer } from "./stock-serializer.ts";

export const SERIALIZERS = { direct: DirectSerializer, stock: StockSerializer };
export type Encoding = keyof typeof SERIALIZERS;
