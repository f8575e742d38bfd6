/** What only a sale has, in either language, in prose or in a name. */
export const SALE_WORDS =
  /stock|overs[eo]l|\bbuy|bought|\borders?\b|\bsales?\b|\bsold\b|\bsells?\b|\bshop|purchase|库存|买|卖|订单|下单|售|秒杀|商品|商店/gi;
