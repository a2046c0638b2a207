import { LOCATION_NAMES, type LocationName } from './locations';
import type { Amount, Price, PriceWithTraffic, Pricing, ServerType } from './types';

const VAT_PERCENT = 20;
const BILLED_HOURS_A_MONTH = 625;
const TEBIBYTE = 2 ** 40;

function amount(net: number): Amount {
  const gross = net * (1 + VAT_PERCENT / 100);
  return { net: net.toFixed(10), gross: gross.toFixed(10).concat('000000') };
}

function price(location: LocationName, monthly: number): Price {
  return { location, price_hourly: amount(monthly / BILLED_HOURS_A_MONTH), price_monthly: amount(monthly) };
}

export function priceWithTraffic(location: LocationName, monthly: number): PriceWithTraffic {
  return { ...price(location, monthly), included_traffic: 10 * TEBIBYTE, price_per_tb_traffic: amount(1.5) };
}

export function makePricing(serverTypes: ServerType[], currency: string): Pricing {
  return {
    currency,
    vat_rate: VAT_PERCENT.toFixed(2),
    server_types: serverTypes.map(({ id, name, prices }) => ({ id, name, prices })),
    // IPv6 is free, and has no row.
    primary_ips: [{ type: 'ipv4', prices: LOCATION_NAMES.map((name) => price(name, 0.6)) }],
    floating_ips: [],
    floating_ip: { price_monthly: amount(4) },
    load_balancer_types: Object.entries({ lb11: 6, lb21: 18, lb31: 36 }).map(([name, monthly], index) => ({
      id: index + 1,
      name,
      prices: LOCATION_NAMES.map((location) => priceWithTraffic(location, monthly)),
    })),
    image: { price_per_gb_month: amount(0.02) },
    volume: { price_per_gb_month: amount(0.05) },
    server_backup: { percentage: '20.00' },
  };
}
