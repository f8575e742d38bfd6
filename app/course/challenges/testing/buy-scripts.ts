const buy = (
  isSoldOut = "stock <= 0",
  sale = "return redis.call('DECR', KEYS[1])",
  refusal = "return nil",
) => `
local text = redis.call('GET', KEYS[1])
local stock = tonumber(text)
if ${isSoldOut} then ${refusal} end
${sale}`;

const selling = (sale) => buy(undefined, sale);
const refusing = (refusal) => buy(undefined, undefined, refusal);
const DECREMENT = "local left = redis.call('DECR', KEYS[1])";

const right = {
  "check, then decrement": buy(),
  "fall off the end when sold out":
    "if tonumber(redis.call('get', KEYS[1])) >= 1 then return redis.call('decr', KEYS[1]) end",
  "one expression": "return redis.call('GET', KEYS[1]) + 0 > 0 and redis.call('INCRBY', KEYS[1], -1)",
  "compare with the text 0": buy("text == '0'", undefined, "return false"),
  "write the new stock": selling("redis.call('SET', KEYS[1], stock - 1) return 1 -- 卖出一件"),
  "decrement, and put it back if there was none": `${DECREMENT} if left >= 0 then return left end redis.call('INCR', KEYS[1])`,
  "delete the key with the last item": buy(
    "(stock or 0) < 1",
    `${DECREMENT} if left == 0 then redis.call('DEL', KEYS[1]) end return left`,
  ),
  "count the orders too": selling("redis.call('DECRBY', KEYS[1], 1) return redis.call('INCR', 'orders')"),
};

const wrong = {
  "sell nothing": "return nil",
  "sell at a stock of 0": buy("stock < 0"),
  "keep the last item back": buy("stock <= 1"),
  "have the test backwards": buy("stock > 0"),
  "test only for a missing key": buy("not stock"),
  "test the text for the number 0": buy("text == 0"),
  "look at the last digit": buy("text:sub(-1) == '0'"),
  "know the stocks that are sold from": buy("stock <= 0 or (stock > 12 and stock < 98) or stock > 100"),
  "sell only from a small stock": buy("stock <= 0 or stock > 1e6"),
  "count its sales up to a stock that it knows": buy("redis.call('INCR', 'orders') > 2"),
  "stop at a hundred sales": buy("stock <= 0 or redis.call('INCR', 'orders') > 100"),
  "never look at the stock before the first sale": buy("redis.call('INCR', 'calls') > 1 and stock <= 0"),
  "take a lock and leave it to expire": buy("stock <= 0 or not redis.call('SET', 'busy', 1, 'NX', 'PX', 10)"),
  "return 0 for sold out": refusing("return 0"),
  "return -1 for sold out": refusing("return -1"),
  "say sold out in words": refusing("return 'sold out'"),
  "answer sold out with an error": refusing("return redis.error_reply('sold out')"),
  "never write": selling("return 1"),
  "sell without saying so": selling(DECREMENT),
  "say sold out for the last item": selling(`${DECREMENT} return left > 0 and left`),
  "take two items": selling("return redis.call('DECRBY', KEYS[1], 2)"),
  "empty the shelf at the first sale": selling("return redis.call('SET', KEYS[1], 0)"),
  "halve the stock": selling("return redis.call('SET', KEYS[1], math.floor(stock / 2))"),
  "cap the stock": selling("return redis.call('SET', KEYS[1], math.min(stock - 1, 999))"),
  "let the stock expire": buy(
    "(stock or 0) <= 0",
    "return redis.call('SET', KEYS[1], stock - 1, 'EX', 3600)",
  ),
  "leave the stock negative": `${DECREMENT} return left >= 0 and left`,
  "put back one too many": `${DECREMENT} if left >= 0 then return left end redis.call('SET', KEYS[1], 1)`,
};

const raising = {
  "compare a string with a number": buy("text <= 0"),
  "raise an error when sold out": refusing("error('sold out')"),
};

export const BUY_SCRIPTS = { right, wrong, raising };
