#!/bin/sh
# Runs in the virtual machine, and makes its neighbours, each in a network namespace.
#   guest.sh cable            "home", at 10.9.0.2, on a cable to the Pi at 10.9.0.1
#   guest.sh radios           a radio for the Pi, and one for "phone"
#   guest.sh join NAME PASS   the phone joins that Wi-Fi, and prints the address that it is given
#   guest.sh router NAME PASS the phone's radio is a home's router instead, at 10.8.0.1
set -eu

case $1 in
cable)
    [ ! -e /run/netns/home ] || exit 0
    ip netns add home
    ip link add cable type veth peer name eth0 netns home
    ip address add 10.9.0.1/24 dev cable
    ip link set cable up
    ip route add default via 10.9.0.2
    ip -n home address add 10.9.0.2/24 dev eth0
    ip -n home link set eth0 up
    ip -n home route add default via 10.9.0.1
    ;;
radios)
    [ ! -e /run/netns/phone ] || exit 0
    modprobe mac80211_hwsim radios=2
    ip netns add phone
    iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
    ;;
join)
    if [ -e /run/phone.pid ]; then kill "$(cat /run/phone.pid)" && sleep 2; fi
    wpa_passphrase "$2" "$3" >/run/phone.conf
    ip netns exec phone wpa_supplicant -B -i wlan1 -c /run/phone.conf -P /run/phone.pid >/dev/null
    ip netns exec phone busybox udhcpc -i wlan1 -fnq -t 40 -s "$0" 2>/dev/null
    ;;
router)
    wpa_passphrase "$2" "$3" | sed 's/^}/mode=2\nfrequency=2437\nproto=RSN\n}/' >/run/router.conf
    ip -n phone address add 10.8.0.1/24 dev wlan1
    ip netns exec phone wpa_supplicant -B -i wlan1 -c /run/router.conf >/dev/null
    ip netns exec phone dnsmasq --port=0 --dhcp-range=10.8.0.5,10.8.0.5 --leasefile-ro --no-ping
    ;;
bound) # from udhcpc
    ip address replace "${ip:?}/${mask:?}" dev wlan1
    ip route replace default via "${router:?}"
    echo "$ip"
    ;;
esac
